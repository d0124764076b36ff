import { z } from 'zod'

/** A BERT checkpoint by its Hugging Face name or its folder, or `noEncoder`. */
export const encoderName = z.string().trim().min(1)
export const noEncoder = 'none'

export const smallEncoder = { name: 'sentence-transformers/all-MiniLM-L6-v2', title: 'MiniLM', megabytes: 91 }
export const accurateEncoder = { name: 'google-bert/bert-base-uncased', title: 'BERT-base', megabytes: 441 }
export const recommendedEncoders = [smallEncoder, accurateEncoder]
