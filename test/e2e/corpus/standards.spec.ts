import { scratchFile } from '../../support/files.ts'
import { annotatedXmi, richBioc, zipOf } from '../../support/standards.ts'
