import { z } from 'zod'
import { advanced } from '../learner.ts'

const machineSettings = (defaults: { cost: number; cascade: boolean }) => ({
  learner: z
    .enum(['svm', 'perceptron'])
    .default('svm')
    .describe('A support vector machine, or the voted perceptron.'),
  cascade: z
    .boolean()
    .default(defaults.cascade)
    .describe('First detect that there is a relation, and then name it.'),
  cost: z
    .number()
    .min(0.01)
    .max(100)
    .default(defaults.cost)
    .describe('How closely the SVM fits the labels. Lower it if many of them are wrong.'),
  epochs: z
    .int()
    .min(1)
    .max(100)
    .default(5)
    .describe('The perceptron’s passes over the labels.')
    .meta(advanced),
  cache: z
    .int()
    .min(1)
    .max(2048)
    .default(256)
    .describe('Megabytes for kernel values. Less is slower, and gives the same model.')
    .meta(advanced),
})
export type MachineSettings = z.output<z.ZodObject<ReturnType<typeof machineSettings>>>

const kernelSettings = (defaults: { decay: number; degree: number }) => ({
  decay: z
    .number()
    .min(0.01)
    .max(1)
    .default(defaults.decay)
    .describe('λ: lower gives less weight to long runs of children, to gaps, and to deep nodes.')
    .meta(advanced),
  degree: z
    .int()
    .min(1)
    .max(4)
    .default(defaults.degree)
    .describe('The power to which the kernel is raised. Above 1, it sees features in combination.')
    .meta(advanced),
})

export const shallowSettings = z.strictObject({
  kernel: z
    .enum(['contiguous', 'sparse'])
    .default('sparse')
    .describe('Compare unbroken runs of a node’s children, or allow gaps.'),
  tree: z
    .enum(['between', 'subtree'])
    .default('between')
    .describe('The chunks from one argument to the other, or all of the smallest subtree that holds both.')
    .meta(advanced),
  wordnet: z
    .boolean()
    .default(false)
    .describe('Let arguments be alike by their WordNet hypernyms, and not only by their text.'),
  ...kernelSettings({ decay: 0.5, degree: 1 }),
  ...machineSettings({ cost: 2, cascade: false }),
})
export type ShallowSettings = z.output<typeof shallowSettings>

export const dependencySettings = z.strictObject({
  kernel: z
    .enum(['K0', 'K1', 'K2', 'K3', 'K4'])
    .default('K4')
    .describe(
      'K0 is the sparse tree kernel, K1 the contiguous one, K2 a bag of features, K3 = K0 + K2, K4 = K1 + K2.',
    ),
  tree: z
    .enum(['path', 'subtree'])
    .default('path')
    .describe('The path and the words between the arguments, or all of the smallest subtree that holds both.')
    .meta(advanced),
  features: z
    .enum(['weighted', 'plain'])
    .default('weighted')
    .describe('Features that are weighted and tied to their node’s place, or the paper’s, which all count 1.')
    .meta(advanced),
  ...kernelSettings({ decay: 0.5, degree: 2 }),
  ...machineSettings({ cost: 2, cascade: true }),
})
export type DependencySettings = z.output<typeof dependencySettings>
