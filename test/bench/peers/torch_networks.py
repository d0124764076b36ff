"""Relata's networks in PyTorch, on the batches that Relata made.

Reads a JSON job: the network, its recipe, and batches of named arrays for training and for prediction.
Prints the seconds that each took, and the predicted classes.
"""

import json
import sys
import time

import torch
from torch import nn
from transformers import BertModel, get_linear_schedule_with_warmup


class Transformer(nn.Module):
    """Entity markers, the states at the entities' starts, and a layer norm."""

    def __init__(self, classes, folder, vocabulary, dropout):
        super().__init__()
        self.bert = BertModel.from_pretrained(
            folder, add_pooling_layer=False, hidden_dropout_prob=dropout, attention_probs_dropout_prob=dropout
        )
        self.bert.resize_token_embeddings(vocabulary, mean_resizing=False)
        width = 2 * self.bert.config.hidden_size
        self.head = nn.Sequential(nn.LayerNorm(width), nn.Dropout(dropout), nn.Linear(width, classes))

    def forward(self, entity_spans, **pieces):
        states = self.bert(**pieces).last_hidden_state
        return self.head(states[torch.arange(len(states))[:, None], entity_spans[:, :, 0]].flatten(1))


class Pcnn(nn.Module):
    def __init__(self, classes, words, width, filters, window, dropout):
        super().__init__()
        # Sparse gradients spare PyTorch an update of every word at each step, as Relata is spared it.
        self.words = nn.Embedding(words, width, sparse=True)
        self.from_first, self.from_second = nn.Embedding(62, 10), nn.Embedding(62, 10)
        self.filters = nn.Conv1d(width + 20, filters, window, padding=window // 2)
        self.word_dropout, self.centre = nn.Dropout(dropout / 2), window // 2
        self.head = nn.Sequential(nn.Tanh(), nn.Dropout(dropout), nn.Linear(3 * filters, classes))

    def forward(self, words, from_first, from_second, pieces):
        seen = [
            self.word_dropout(self.words(words[..., self.centre])),
            self.from_first(from_first[..., self.centre]),
            self.from_second(from_second[..., self.centre]),
        ]
        filtered = self.filters(torch.cat(seen, 2).transpose(1, 2))
        pooled = [(filtered - 100 * (pieces != piece)[:, None]).max(2).values for piece in (1, 2, 3)]
        return self.head(torch.cat(pooled, 1))


def optimisers_for(model, rates, decay):
    sparse = [model.words.weight] if isinstance(model, Pcnn) else []
    dense = [(name, weight) for name, weight in model.named_parameters() if all(weight is not s for s in sparse)]
    groups = {}
    for name, weight in dense:
        key = (rates["head" if name.startswith("head") else "body"], decay if weight.dim() > 1 else 0)
        groups.setdefault(key, []).append(weight)
    settings = [{"params": weights, "lr": rate, "weight_decay": d} for (rate, d), weights in groups.items()]
    optimisers = [torch.optim.AdamW(settings, fused=True)]
    if sparse:
        optimisers.append(torch.optim.SparseAdam(sparse, lr=rates["body"]))
    return optimisers, [weight for _, weight in dense]


def train(model, batches, rates, decay, warmUp, batchSize):
    optimisers, clipped = optimisers_for(model, rates, decay)
    schedules = [get_linear_schedule_with_warmup(o, warmUp * len(batches), len(batches)) for o in optimisers]
    model.train()
    for batch in batches:
        targets = batch.pop("targets")
        (nn.functional.cross_entropy(model(**batch), targets, reduction="sum") / batchSize).backward()
        nn.utils.clip_grad_norm_(clipped, 1)
        for optimiser, schedule in zip(optimisers, schedules):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()


@torch.inference_mode()
def predict(model, batches):
    model.eval()
    return [answer for batch in batches for answer in model(**batch).argmax(1).tolist()]


def tensors(batches):
    return [{name: torch.tensor(a["values"]).reshape(a["shape"]) for name, a in batch.items()} for batch in batches]


def timed(work, *arguments, **settings):
    start = time.perf_counter()
    return work(*arguments, **settings), time.perf_counter() - start


job = json.load(sys.stdin.buffer)
torch.manual_seed(1)
network = {"transformer": Transformer, "pcnn": Pcnn}[job["model"]](**job["layout"])
_, training = timed(train, network, tensors(job["training"]), **job["recipe"])
answers, prediction = timed(predict, network, tensors(job["prediction"]))
print(json.dumps({"version": torch.__version__, "training": training, "prediction": prediction, "answers": answers}))
