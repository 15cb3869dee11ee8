"""Files and Python objects in, typed blocks out, and one path from blocks to a Document."""
