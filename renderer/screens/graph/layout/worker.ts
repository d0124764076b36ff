/** The layout's thread. It answers one request. */
import type { LayoutInput } from './components.ts'
import { layOut } from './index.ts'

addEventListener('message', ({ data }: MessageEvent<LayoutInput>) => postMessage(layOut(data)))
