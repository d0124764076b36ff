import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { AppEvent, Bridge } from '../../shared/api/index.ts'
import { channels } from './channels.ts'

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(channels.call, name, input),
  listen(listener) {
    // The IPC event itself stays here: it would hand the page the whole of ipcRenderer.
    const forward = (_: unknown, event: AppEvent) => listener(event)
    ipcRenderer.on(channels.event, forward)
    return () => void ipcRenderer.off(channels.event, forward)
  },
  pathOf: (file) => webUtils.getPathForFile(file as File),
  platform: process.platform,
}

contextBridge.exposeInMainWorld('relata', bridge)
