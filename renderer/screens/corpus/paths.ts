export const fileName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path
