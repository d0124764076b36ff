import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'test/e2e',
  // Each test starts a whole app, whose jobs use the other cores.
  workers: 1,
  timeout: 180_000,
  // Generous, for a busy machine: only a test that fails waits so long.
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
})
