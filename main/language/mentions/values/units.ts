/** The spellings of currencies and units of measure, each with its normal form. */

/** Reads entries such as "km: kilometre(s), kms". The normal form is a spelling too, and "(s)" marks a plural. */
function indexSpellings(table: string): Map<string, string> {
  return new Map(
    table.split(';').flatMap((entry) => {
      const [normal = '', spellings = ''] = entry.split(':').map((part) => part.trim())
      return [normal, ...spellings.split(',')]
        .flatMap((spelling) => [spelling.replace('(s)', ''), spelling.replace('(s)', 's')])
        .flatMap((spelling) => [spelling, spelling.replace('metre', 'meter').replace('litre', 'liter')])
        .map((spelling) => [spelling.trim().replace(/\s+/g, ' '), normal] as const)
        .filter(([spelling]) => spelling !== '')
    }),
  )
}

/** Signs and codes that stand before an amount, by ISO 4217 code. ¥ and Rs serve several currencies, so they stay as they are. */
export const currencySigns =
  indexSpellings(`USD: $, US$, US $, U.S.$, U.S. $; EUR: €; GBP: £; JPY: JP¥; CNY: RMB, CN¥; ¥;
  INR: ₹; Rs: Rs.; CAD: C$, CA$, Can$; AUD: A$, AU$; NZD: NZ$, NZ $; HKD: HK$; SGD: S$; TWD: NT$; BRL: R$; MXN: MX$; KRW: ₩;
  RUB: ₽; TRY: ₺; NGN: ₦; ILS: ₪; UAH: ₴; CHF; SEK; NOK; DKK; PLN; ZAR; AED; SAR`)

/** Words and codes that follow an amount. A name that several currencies share stays a name. */
export const currencyNames =
  indexSpellings(`USD: dollar(s), Dollars, US dollar(s), U.S. dollar(s), $; EUR: euro(s), Euro(s), €;
  GBP: pound(s) sterling, British pound(s); JPY: yen, Japanese yen; CNY: yuan, renminbi, RMB; CHF: Swiss franc(s);
  CAD: Canadian dollar(s); AUD: Australian dollar(s); NZD: New Zealand dollar(s); HKD: Hong Kong dollar(s);
  SGD: Singapore dollar(s); INR: Indian rupee(s); KRW: Korean won; RUB: rouble(s), ruble(s); BRL: reais; ZAR: rand;
  SEK: Swedish kronor, Swedish crowns; NOK: Norwegian kroner, Norwegian crowns; DKK: Danish kroner, Danish crowns;
  PLN: zloty(s); francs: franc; rupees: rupee; pesos: peso; kroner; kronor; lira: lire; dinars; dirhams; riyals;
  guineas: guinea; shillings: shilling; pence; cents: cent`)

export const units = indexSpellings(`%: percent, per cent, pct; percentage points: percentage point;
  basis points: basis point, bps; km: kilometre(s), kms; m: metre(s); cm: centimetre(s); mm: millimetre(s);
  µm: μm, micrometre(s), micron(s); nm: nanometre(s); mi: mile(s); nmi: nautical mile(s); yd: yard(s); ft: foot, feet;
  inches: inch; km²: km2, sq km, square km, square kilometre(s); m²: m2, sq m, square metre(s); mi²: sq mi, square mile(s);
  ft²: sq ft, square foot, square feet; ha: hectare(s); acres: acre; m³: m3, cubic metre(s); L: litre(s);
  mL: ml, millilitre(s); gallons: gallon; barrels: barrel; kg: kilogram(s), kilo(s); g: gram(s); mg: milligram(s);
  µg: μg, mcg, microgram(s); ng; t: tonne(s), metric ton(s); tons: ton; lb: lbs; pounds: pound; oz: ounce(s);
  mol; mmol; µmol: μmol; IU; mmHg: mm Hg; ppm; km/h: kph, kilometre(s) per hour, kilometre(s) an hour;
  mph: mile(s) per hour, mile(s) an hour; knots: knot; rpm; °C: ° C, degrees Celsius, degrees C;
  °F: ° F, degrees Fahrenheit, degrees F; °: degree(s); W: watt(s); kW: kilowatt(s); MW: megawatt(s); GW: gigawatt(s);
  kWh: kilowatt hour(s), kilowatt-hour(s); MWh: megawatt hour(s), megawatt-hour(s); GWh: gigawatt hour(s), gigawatt-hour(s);
  TWh; hp: horsepower; V: volt(s); kV; Hz; kHz; MHz; GHz; kB: KB, kilobyte(s); MB: megabyte(s); GB: gigabyte(s);
  TB: terabyte(s); kcal; ms: millisecond(s); seconds: second, sec; min: minute(s), mins; h: hour(s), hr(s); days: day;
  weeks: week; months: month; years: year, yr(s); decades: decade; centuries`)
