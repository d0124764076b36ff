/** The tasks of training that run in job processes. */
import { listServerModels } from '../../models/llm/served.ts'
import { askingServers } from '../common/network/server.ts'
import { downloadEncoder, readAhead } from './encoder.ts'
import { estimateTraining } from './estimate.ts'
import { exportRun } from './export-run.ts'
import { predictFile } from './predict.ts'
import { resume, train } from './train.ts'

export const trainingTasks = {
  downloadEncoder,
  readAhead,
  estimateTraining,
  exportRun,
  listServerModels: askingServers(listServerModels),
  predictFile: askingServers(predictFile),
  resume: askingServers(resume),
  train: askingServers(train),
}
