/** Errors that are meant for the user, and how they travel between processes. */
export type ErrorCode =
  | 'bad-input'
  | 'bad-file'
  /** A file's bytes are not valid in the encoding that was tried. */
  | 'encoding'
  | 'not-found'
  | 'conflict'
  | 'too-large'
  | 'storage'
  /** Text would go to a server that the user has not allowed. */
  | 'needs-consent'
  | 'cancelled'
  | 'crashed'
  | 'internal'

/** An error as a value, so that it crosses between processes with its fields. */
export interface Failure {
  readonly code: ErrorCode
  readonly message: string
}

export type Outcome<T> =
  { readonly ok: true; readonly value: T } | { readonly ok: false; readonly failure: Failure }

/** An error whose message is one sentence that a user can act on. */
export class RelataError extends Error implements Failure {
  readonly code: ErrorCode

  constructor(code: ErrorCode, message: string) {
    super(message)
    this.code = code
  }
}

export const isCancellation = (error: unknown): boolean =>
  error instanceof RelataError && error.code === 'cancelled'

/** An error in a file, or a warning about it. */
export interface Problem {
  readonly file: string
  readonly line?: number
  readonly cause: string
}

export function describeProblem({ file, line, cause }: Problem): string {
  return line === undefined ? `${file}: ${cause}` : `${file}, line ${line}: ${cause}`
}

export function fileError(problem: Problem): RelataError {
  return new RelataError('bad-file', describeProblem(problem))
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if (outcome.ok) return outcome.value
  throw new RelataError(outcome.failure.code, outcome.failure.message)
}
