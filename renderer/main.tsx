import '@fontsource-variable/inter'
import './styles/tokens.css'
import './styles/base.css'
import { createRoot } from 'react-dom/client'
import { App } from './shell/App.tsx'
import { applyZoom } from './shell/zoom.ts'

applyZoom()
const root = document.getElementById('root')
if (root) createRoot(root).render(<App />)
