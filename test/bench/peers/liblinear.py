"""Times liblinear, as scikit-learn's LinearSVC, on a sparse matrix: each class against the rest.

Reads a JSON object with the matrix in compressed rows, each row's label and cost, and a list of
settings. For each it prints the CPU seconds of the fastest of some fits, and the summed objective.
"""

import json
import sys
import time

import numpy as np
import sklearn
from scipy.sparse import csr_matrix
from sklearn.svm import LinearSVC

given = json.load(sys.stdin.buffer)
labels, costs = np.array(given["labels"]), np.array(given["costs"])
matrix = csr_matrix(
    (np.array(given["values"]), np.array(given["columns"], np.int32), np.array(given["starts"], np.int32)),
    shape=(len(labels), given["width"]),
)


def fit(loss, tolerance, mostPasses):
    seconds = []
    for _ in range(given["repeats"]):
        # The matrix has a constant column, and the costs are all in the rows' weights.
        svm = LinearSVC(C=1, loss=loss.replace("-", "_"), dual=True, tol=tolerance, max_iter=mostPasses,
                        fit_intercept=False, random_state=1)
        start = time.process_time()
        svm.fit(matrix, labels, sample_weight=costs)
        seconds.append(time.process_time() - start)
    signs = np.where(labels[:, None] == svm.classes_, 1, -1)
    losses = np.maximum(0, 1 - signs * svm.decision_function(matrix)) ** (1 if loss == "hinge" else 2)
    return {"seconds": min(seconds), "objective": (svm.coef_**2).sum() / 2 + (costs @ losses).sum()}


print(json.dumps({"version": sklearn.__version__, "fits": [fit(**each) for each in given["settings"]]}))
