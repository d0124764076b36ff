/** The encoders that Relata recommends. Any other BERT checkpoint can be named as well. */
export const smallEncoder = { name: 'sentence-transformers/all-MiniLM-L6-v2', title: 'MiniLM', megabytes: 91 } as const
export const accurateEncoder = { name: 'google-bert/bert-base-uncased', title: 'BERT-base', megabytes: 441 } as const

export const noEncoder = 'none'
