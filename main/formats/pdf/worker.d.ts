/** Loading it makes PDF.js do its parsing in the same thread. */
declare module 'pdfjs-dist/legacy/build/pdf.worker.mjs'
