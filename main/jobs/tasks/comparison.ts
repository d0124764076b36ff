export const comparisonTasks = {}
