/** The words by which a firm's name is known. Each list is part of a regular expression, without the last full stop. */

/** These end a firm's name and nothing else. */
export const legalForms = String.raw`Inc|Corp|Ltd|LL[CP]|L\.P|PLC|[Pp]lc|GmbH|S\.A|[BN]\.V|S\.?p\.?A|ASA|Oyj|Pt[ey]|Bhd`

/** These are legal forms too, but also words, provinces or other initials. */
export const ambiguousLegalForms = 'Incorporated|Corporation|Co|Company|Limited|A[BG]|S[AE]|NV|LP'

/** These say what a firm does. They follow its own name, as in "Orrin Holdings". */
export const tradeWords =
  `Group Holdings? Foundation International Industries Partners Capital Systems Technologies Technology
  Labs Motors? Airlines Pharmaceuticals Therapeutics Energy Bancorp Analytics Robotics Ventures Solutions Logistics Software`
    .split(/\s+/)
    .join('|')

const stockTicker =
  /\((?:NYSE|NASDAQ|Nasdaq|AMEX|OTC|TSX|LSE|LON|AIM|ASX|NZX|SGX|HKEX|SEHK|TSE|TYO|[BN]SE|JSE|SIX|FRA|XETRA|Euronext)[\p{L} -]{0,16}:[^()]{1,60}\)/gu

/** Brackets such as "(NYSE: ORN)", which say where a firm is listed and name nothing new. */
export const findTickers = (text: string) =>
  Array.from(text.matchAll(stockTicker), ({ index, 0: { length } }) => ({
    start: index,
    end: index + length,
  }))
