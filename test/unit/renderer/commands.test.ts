import { describe, expect, it } from 'vitest'
import type { Command } from '../../../renderer/commands/command.ts'
import { acceleratorOf, chordOf, keyCaps, rebind } from '../../../renderer/commands/keys.ts'
import { commands } from '../../../renderer/commands/table.ts'

describe('the table of commands', () => {
  it('has each id once', () => {
    expect(new Set(commands.map(({ id }) => id)).size).toBe(commands.length)
  })

  it('writes every chord as a key press gives it', () => {
    for (const chord of commands.flatMap(({ keys = [] }) => keys))
      expect(chord).toMatch(/^(Mod\+)?(Alt\+)?(Shift\+)?[A-Z]\w+$/)
  })

  it('gives no key two meanings on one screen', () => {
    const clashes = commands.flatMap((command) =>
      (command.keys ?? []).flatMap((chord) =>
        rebind(commands, {}, command, chord).takenFrom.map(({ id }) => `${command.id} ${id}`),
      ),
    )
    expect(clashes).toEqual([])
  })

  it('leaves the letters of the Label screen to its finder', () => {
    const onLabel = commands
      .filter(({ scope = 'label' }) => scope === 'label')
      .flatMap(({ keys = [] }) => keys)
    expect(onLabel.filter((chord) => /^(Shift\+)?Key/.test(chord))).toEqual([])
  })
})

describe('keys', () => {
  it('reads the keypad as the digits, and Command as Ctrl', () => {
    expect(chordOf({ code: 'Numpad3', metaKey: true, ctrlKey: false, altKey: false, shiftKey: true })).toBe(
      'Mod+Shift+Digit3',
    )
  })

  it('shows what the user’s keyboard prints', () => {
    const french = new Map([
      ['KeyQ', 'a'],
      ['Digit1', '&'],
    ])
    expect(keyCaps('Mod+KeyQ', 'darwin', french)).toEqual(['⌘', 'A'])
    expect(keyCaps('Mod+Digit1', 'linux', french)).toEqual(['Ctrl', '1'])
  })

  it('names a chord for the menu only if the menu can show it', () => {
    expect(['Mod+Comma', 'ArrowLeft', 'IntlBackslash'].map(acceleratorOf)).toEqual([
      'CmdOrCtrl+,',
      'Left',
      undefined,
    ])
  })

  it('takes a remapped key from the same screen only', () => {
    const on = (id: string, scope: Command['scope'], keys: string[]): Command => ({
      id,
      title: id,
      menu: 'Edit',
      scope,
      keys,
    })
    const skip = on('skip', 'label', ['Space'])
    const table = [skip, on('accept', 'label', ['Enter', 'KeyY']), on('judge', 'facts', ['Enter'])]
    expect(rebind(table, {}, skip, 'Enter').overrides).toEqual({ skip: ['Enter'], accept: ['KeyY'] })
  })
})
