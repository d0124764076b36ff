"""Times spaCy's small English tagger and parser on given words.

Reads two JSON lists of sentences, each a list of words. Warms up on the first and prints the CPU
seconds of one pass over the second.
"""

import json
import sys
import time

import spacy
from spacy.tokens import Doc

warm_up, sentences = json.load(sys.stdin.buffer)
nlp = spacy.load("en_core_web_sm", exclude=["ner", "senter", "attribute_ruler", "lemmatizer"])


def seconds_for(batch):
    docs = [Doc(nlp.vocab, words=words) for words in batch]
    start = time.process_time()
    for _ in nlp.pipe(docs):
        pass
    return time.process_time() - start


seconds_for(warm_up)
print(json.dumps({"version": spacy.__version__, "seconds": seconds_for(sentences)}))
