export const teamTasks = {}
