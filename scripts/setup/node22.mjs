// What the command line uses of Node 24 that Node 22 lacks. The build takes care of the syntax.
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

// V8 has half precision behind a flag, which only a new context obeys.
setFlagsFromString('--js-float16array')
Object.assign(globalThis, runInNewContext('({ Float16Array })'))
Object.assign(Math, runInNewContext('({ f16round: Math.f16round })'))

Object.assign(Promise, {
  /** @type {(work: (...args: unknown[]) => unknown, ...args: unknown[]) => Promise<unknown>} */
  try: (work, ...args) => new Promise((resolve) => resolve(work(...args))),
})

class DisposableStack {
  /** @type {(() => void)[]} */
  #steps = []

  /** @param {() => void} step */
  defer(step) {
    this.#steps.push(step)
  }

  /** @type {<T>(value: T, release: (value: T) => void) => T} */
  adopt(value, release) {
    this.defer(() => release(value))
    return value
  }

  /** @param {Disposable | null | undefined} resource */
  use(resource) {
    return this.adopt(resource, () => resource?.[Symbol.dispose]())
  }

  move() {
    const heir = new DisposableStack()
    heir.#steps = this.#steps.splice(0)
    return heir
  }

  /** Last first. A step that throws does not stop the rest. */
  dispose() {
    try {
      this.#steps.pop()?.()
    } finally {
      if (this.#steps.length > 0) this.dispose()
    }
  }

  [Symbol.dispose]() {
    this.dispose()
  }
}

Object.assign(globalThis, { DisposableStack })
