// What the command line uses of Node 24 that Node 22 lacks. The build takes care of the syntax.
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import 'core-js/es/disposable-stack/index.js'
import 'core-js/es/promise/try.js'

// V8 has half precision behind a flag, which only a new context obeys.
setFlagsFromString('--js-float16array')
Object.assign(globalThis, runInNewContext('({ Float16Array })'))
Object.assign(Math, runInNewContext('({ f16round: Math.f16round })'))
