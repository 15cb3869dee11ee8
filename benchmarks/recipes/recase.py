"""Restore capitals to lower-cased news, so that it can add names to the cased training text."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc, Token
from spacy.vocab import Vocab


class Recaser:
    """Copies the usual form of a word pair or word, and guesses from the vector for new words."""

    def __init__(self, cased_sentences: Iterable[Doc], vocab: Vocab) -> None:
        words: defaultdict[str, Counter[str]] = defaultdict(Counter)
        pairs: defaultdict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
        for sentence in cased_sentences:
            # A capital that opens a sentence or a quotation says nothing about the word.
            inner = [token for token in sentence[1:] if not token.nbor(-1).is_quote]
            for token in inner:
                words[token.lower_][token.text] += 1
            for left, right in pairwise(inner):
                pairs[left.lower_, right.lower_][left.text, right.text] += 1
        self.vocab = vocab
        self.words = {word: forms.most_common(1)[0][0] for word, forms in words.items()}
        usual_pairs = {pair: forms.most_common(1)[0][0] for pair, forms in pairs.items()}
        self.names = {
            pair: forms
            for pair, forms in usual_pairs.items()
            if all(form[0].isupper() for form in forms) and pairs[pair].total() > 1
        }
        known = [word for word in self.words if word.isalpha() and vocab.has_vector(word)]
        features = np.array([self._features(word) for word in known])
        capitalised = np.array([self.words[word] != word for word in known], dtype=float)
        self.name_weights = np.linalg.lstsq(features, capitalised, rcond=None)[0]

    def recase(self, sentence: Doc) -> str:
        forms = [self._usual_form(token) for token in sentence]
        for left, right in pairwise(sentence):
            if name := self.names.get((left.lower_, right.lower_)):
                forms[left.i : right.i + 1] = name
        first = next((token.i for token in sentence if not token.is_punct), 0)
        forms[first] = forms[first][0].upper() + forms[first][1:]
        return "".join(
            form + token.whitespace_ for form, token in zip(forms, sentence, strict=True)
        )

    def _features(self, word: str) -> np.ndarray:
        return np.append(np.asarray(self.vocab.get_vector(word)), 1.0)

    def _usual_form(self, token: Token) -> str:
        word = token.lower_
        if word in self.words or not token.is_alpha:
            return self.words.get(word, word)
        is_name = not self.vocab.has_vector(word) or self._features(word) @ self.name_weights > 0.5
        return word.capitalize() if is_name else word
