import { join } from 'node:path'

/** A file under assets/. This module lies two folders deep both as source and in the built bundle. */
export const assetPath = (...parts: string[]): string => join(import.meta.dirname, '../../assets', ...parts)
