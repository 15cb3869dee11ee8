from .comparison import coherence_table as coherence_table
from .comparison import evaluate_ordering as evaluate_ordering
from .errors import InputError as InputError
from .eval.coherence import Coherence as Coherence
from .eval.coherence import CoherenceScore as CoherenceScore
from .eval.evaluate import Evaluation as Evaluation
from .eval.table import CoherenceTable as CoherenceTable
from .integrations.summarisers import in_reading_order as in_reading_order
from .pipeline import Summary as Summary
from .pipeline import polish as polish
from .pipeline import summarize_documents as summarize_documents
from .rating import Rater as Rater
from .readers.documents import read_documents as read_documents
from .registry import load_reorderer as load_reorderer
from .registry import reorder_many as reorder_many
from .reorder.base import Ordering as Ordering
from .reorder.base import Reorderer as Reorderer
from .reorder.explanation import Placement as Placement
from .reorder.task import Arrangement as Arrangement
from .reorder.task import Task as Task
from .report.page import render_report as render_report
from .scoring import OrderScorer as OrderScorer
from .text.split import split_sentences as split_sentences
from .types import Document as Document
from .types import Sentence as Sentence

__version__: str
