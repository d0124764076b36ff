"""Reads a checkpoint's folder and some texts as JSON, and prints each text's word pieces and last hidden states."""

import json
import sys

import torch
from transformers import AutoModel, AutoTokenizer

job = json.load(sys.stdin.buffer)
tokeniser = AutoTokenizer.from_pretrained(job["folder"])
model = AutoModel.from_pretrained(job["folder"]).eval()


@torch.inference_mode()
def read(text):
    ids = tokeniser(text).input_ids
    return {"ids": ids, "states": model(torch.tensor([ids])).last_hidden_state.flatten().tolist()}


print(json.dumps([read(text) for text in job["texts"]]))
