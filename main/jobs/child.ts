/** A running job process. The app starts one as a utility process, the command line by forking. */
export interface Child {
  send(message: object): void
  onMessage(listener: (message: unknown) => void): void
  onExit(listener: () => void): void
  kill(): void
}

export type Launch = () => Child
