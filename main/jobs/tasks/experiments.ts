export const experimentsTasks = {}
