"""Trains gensim's word2vec (CBOW, hierarchical softmax) on one thread, with two seeds.

Reads a JSON object with the sentences as lists of words, and the settings. For each seed it prints the CPU
seconds of counting and training, and the vectors of the words asked for. The seeds take turns at gensim's two
ways of reading a corpus: from lists, and from a file. The second counts the words from the end, which breaks
the ties of Huffman's tree another way, as a different program does.
"""

import json
import sys
import tempfile
import time

import gensim
from gensim.models import Word2Vec
from gensim.utils import save_as_line_sentence

given = json.load(sys.stdin.buffer)
sentences = given["sentences"]


def fit(seed, counted, **corpus):
    start = time.process_time()
    model = Word2Vec(**given["settings"], sg=0, hs=1, negative=0, cbow_mean=1, workers=1, seed=seed)
    model.build_vocab(counted)
    model.train(**corpus, total_examples=model.corpus_count, total_words=model.corpus_total_words, epochs=model.epochs)
    return {"seconds": time.process_time() - start, "vectors": model.wv[given["words"]].tolist()}


with tempfile.TemporaryDirectory() as folder:
    save_as_line_sentence(sentences, f"{folder}/corpus.txt")
    fits = [fit(1, sentences, corpus_iterable=sentences), fit(2, sentences[::-1], corpus_file=f"{folder}/corpus.txt")]
print(json.dumps({"version": gensim.__version__, "fits": fits}))
