"""Trains PyKEEN's TransE and RESCAL on numbered triples, and scores them with PyKEEN's own evaluator.

Reads a JSON object with the triples and a list of runs, and prints each run's filtered MRR and Hits@10
(both ends, a tie costing half a place) and the CPU seconds of its training.
"""

import json
import logging
import math
import os
import sys
import tempfile
import time

home = tempfile.TemporaryDirectory()
os.environ["PYSTOW_HOME"] = home.name  # PyKEEN makes folders when it is imported.

import pykeen
import torch
from pykeen.evaluation import RankBasedEvaluator
from pykeen.losses import MarginRankingLoss, MSELoss
from pykeen.models import RESCAL, TransE
from pykeen.regularizers import NoRegularizer
from pykeen.training import LCWATrainingLoop, SLCWATrainingLoop
from pykeen.triples import CoreTriplesFactory

logging.disable(logging.WARNING)
torch.set_num_threads(1)
given = json.load(sys.stdin.buffer)
train, known, tests = (torch.tensor(given[name]) for name in ("train", "known", "tests"))
factory = CoreTriplesFactory.create(train, num_entities=given["termCount"], num_relations=given["relationCount"])


def transe(seed, dimensions, epochs, rate, margin, distance, batch):
    model = TransE(triples_factory=factory, embedding_dim=dimensions, scoring_fct_norm=int(distance[1]),
                   loss=MarginRankingLoss(margin=margin, reduction="sum"), random_seed=seed)
    optimizer = torch.optim.SGD(model.get_grad_params(), lr=rate)
    return SLCWATrainingLoop(model=model, triples_factory=factory, optimizer=optimizer), epochs, batch


def rescal(seed, dimensions, penalty, epochs, rate):
    """Squared errors on whole rows of the tensor, all in one batch, with weight decay as the penalty's gradient."""
    start = lambda weights: torch.nn.init.normal_(weights, std=1 / math.sqrt(dimensions))
    model = RESCAL(triples_factory=factory, embedding_dim=dimensions, loss=MSELoss(reduction="sum"),
                   regularizer=NoRegularizer(), entity_initializer=start, relation_initializer=start, random_seed=seed)
    optimizer = torch.optim.Adam(model.get_grad_params(), lr=rate, weight_decay=2 * penalty)
    return LCWATrainingLoop(model=model, triples_factory=factory, optimizer=optimizer), epochs, len(train)


def run(model, seed, settings):
    loop, epochs, batch = {"transe": transe, "rescal": rescal}[model](seed, **settings)
    loop.automatic_memory_optimization = False
    start = time.process_time()
    loop.train(factory, num_epochs=epochs, batch_size=batch, use_tqdm=False, pin_memory=False)
    seconds = time.process_time() - start
    scores = RankBasedEvaluator().evaluate(loop.model, tests, batch_size=256, use_tqdm=False,
                                           additional_filter_triples=[known])
    return {"mrr": scores.get_metric("both.realistic.inverse_harmonic_mean_rank"),
            "hitsAt10": scores.get_metric("both.realistic.hits_at_10"), "seconds": seconds}


print(json.dumps({"version": pykeen.get_version(), "runs": [run(**each) for each in given["runs"]]}))
