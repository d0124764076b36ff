import { defineConfig } from '@playwright/test'
import base from '../../playwright.config.ts'

export default defineConfig(base, { testDir: '.', workers: 1, timeout: 20 * 60_000 })
