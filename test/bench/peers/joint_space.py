"""The paper's protocol for a joint space with expansions, in SciPy and scikit-learn.

Reads a JSON object with the two sides' files of float32 rows, the facts and the settings. Prints the
test F1, the time and the peak memory. It draws its own negatives and split. It needs about 10 GB.
"""

import json
import resource
import sys
import time

import numpy as np
import scipy
import sklearn
from scipy.linalg import block_diag, eigh
from scipy.sparse.csgraph import laplacian
from sklearn.metrics import f1_score, precision_recall_curve
from sklearn.neighbors import kneighbors_graph
from sklearn.svm import LinearSVC

given = json.load(sys.stdin.buffer)
p = given["width"]
X, Y = (np.fromfile(given[side], np.float32).reshape(-1, p) for side in ("heads", "tails"))
m, n = len(X), len(Y)
started, cpu_started = time.perf_counter(), time.process_time()

random = np.random.default_rng(1)
facts = np.array(given["facts"][0]) * n + np.array(given["facts"][1])
negatives = np.setdiff1d(random.integers(m * n, size=100 * len(facts)), facts)
(facts1, facts2, test_facts), (negatives1, negatives2, test_negatives) = (
    np.split(random.permutation(keys), [len(keys) * 4 // 10, len(keys) * 7 // 10]) for keys in (facts, negatives)
)


def neighbour_form(points):
    graph = kneighbors_graph(points, given["k"])
    return points.T @ (laplacian(graph.maximum(graph.T)) @ points)


def ridged(matrix, share):
    return matrix + share * matrix.diagonal().mean() * np.eye(len(matrix))


edges = np.hstack([X[facts2 // n], -Y[facts2 % n]]).astype(float)
related = edges.T @ edges
across = -np.outer(X.sum(0, dtype=float), Y.sum(0, dtype=float))
near = given["theta"] * block_diag(neighbour_form(X), neighbour_form(Y)) + related
apart = np.block([[n * (X.T @ X), across], [across.T, m * (Y.T @ Y)]]) - related
values, maps = eigh(ridged(near, given["ridge"]), ridged(apart, 1e-6), subset_by_index=[0, given["d"] - 1])
maps /= values ** given["fading"]
A, B = X @ maps[:p], Y @ maps[p:]
length = np.sqrt(((A**2).sum(1).mean() + (B**2).sum(1).mean()) / 2)


def examples(positive, negative):
    keys = np.concatenate([positive, negative])
    a, b = A[keys // n] / length, B[keys % n] / length
    return np.hstack([a, b, a + b, abs(a - b), a * b]), np.arange(len(keys)) < len(positive)


rows, holds = examples(np.concatenate([facts1, facts2]), np.concatenate([negatives1, negatives2]))
svm = LinearSVC(dual=False, class_weight={True: given["positiveWeight"], False: 1}).fit(rows, holds)
precision, recall, thresholds = precision_recall_curve(holds, svm.decision_function(rows))
threshold = thresholds[np.argmax((precision * recall / (precision + recall + 1e-12))[:-1])]
rows, holds = examples(test_facts, test_negatives)
f1 = f1_score(holds, svm.decision_function(rows) >= threshold)

peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps({
    "f1": 100 * f1,
    "seconds": time.perf_counter() - started,
    "cpuSeconds": time.process_time() - cpu_started,
    "gigabytes": peak / 1e9,
    "versions": f"SciPy {scipy.__version__}, scikit-learn {sklearn.__version__}",
}))
