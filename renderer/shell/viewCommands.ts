import type { Command } from '../commands/command.ts'

const zooms = [
  { id: 'view.zoomIn', title: 'Zoom in', keys: ['Mod+Equal', 'Mod+Shift+Equal'] },
  { id: 'view.zoomOut', title: 'Zoom out', keys: ['Mod+Minus'] },
  { id: 'view.resetZoom', title: 'Reset the zoom', keys: ['Mod+Digit0'] },
]

export const commands: readonly Command[] = [
  ...zooms.map((zoom): Command => ({ ...zoom, menu: 'View', inFields: true, inDialogs: true })),
  { id: 'view.theme.light', title: 'Light theme', menu: 'View' },
  { id: 'view.theme.dark', title: 'Dark theme', menu: 'View' },
  { id: 'view.theme.system', title: 'Follow the system’s theme', menu: 'View' },
  { id: 'view.dismissTour', title: 'Dismiss the tour', menu: 'View' },
  { id: 'jobs.cancel', title: 'Cancel the latest job', menu: 'Edit' },
]
