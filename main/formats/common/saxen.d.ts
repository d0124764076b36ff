/** The part of saxen that Relata uses. The package has no types of its own. */
declare module 'saxen' {
  export class Parser {
    on(
      event: 'openTag',
      listener: (name: string, attributes: () => Record<string, string> | false) => void,
    ): void
    on(event: 'closeTag' | 'text' | 'cdata' | 'attention', listener: (value: string) => void): void
    on(event: 'error', listener: (error: Error) => void): void
    parse(xml: string): void
    write(xml: string): void
    end(): void
  }
}
