/** Small files of the standards, with as many of each one's parts as fit. */

const core = 'http:///de/tudarmstadt/ukp/dkpro/core/api'

/** XMI with the namespaces `custom`, `seg`, `pos`, `dep` and `ner`. Every element with a `sofa` is in the view. */
export function makeXmi(text: string, ...elements: string[]): string {
  const members = elements
    .filter((each) => each.includes('sofa='))
    .map((each) => /xmi:id="(\d+)"/.exec(each)?.[1])
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore" xmlns:custom="http:///webanno/custom.ecore" xmlns:seg="${core}/segmentation/type.ecore" xmlns:pos="${core}/lexmorph/type/pos.ecore" xmlns:dep="${core}/syntax/type/dependency.ecore" xmlns:ner="${core}/ner/type.ecore" xmi:version="2.0">`,
    ...elements,
    `<cas:Sofa xmi:id="1" sofaNum="1" sofaID="_InitialView" mimeType="text" sofaString="${text}"/>`,
    `<cas:View sofa="1" members="${members.join(' ')}"/>`,
    '</xmi:XMI>',
  ].join('\n')
}

export const casElement = (type: string, id: number, begin: number, end: number, features = '') =>
  `<${type} xmi:id="${id}" sofa="1" begin="${begin}" end="${end}" ${features}/>`

/** "Mara joined Kitewell", with a relation of this name or with none. */
export const annotatedXmi = (relation?: string) =>
  makeXmi(
    'Mara joined Kitewell',
    casElement('custom:Span', 2, 0, 4, 'label="PER"'),
    casElement('custom:Span', 3, 12, 20, 'label="ORG"'),
    ...(relation
      ? [casElement('custom:Relation', 4, 12, 20, `Governor="2" Dependent="3" label="${relation}"`)]
      : []),
  )

export const richXmi = makeXmi(
  '🦉 Ada met Bo',
  casElement('seg:Sentence', 2, 0, 13),
  ...[
    [0, 2],
    [3, 6],
    [7, 10],
    [11, 13],
  ].map(([begin, end], at) => casElement('seg:Token', 3 + at, begin!, end!)),
  casElement('pos:POS_VERB', 7, 7, 10, 'PosValue="VBD" coarseValue="VERB"'),
  casElement('dep:Dependency', 8, 0, 2, 'Governor="5" Dependent="3" DependencyType="discourse"'),
  casElement('dep:NSUBJ', 9, 3, 6, 'Governor="5" Dependent="4" DependencyType="nsubj"'),
  casElement('dep:Dependency', 10, 11, 13, 'Governor="5" Dependent="6" DependencyType="obj"'),
  casElement('ner:NamedEntity', 11, 3, 6, 'value="PER" identifier="Q1"'),
  casElement('ner:Person', 12, 11, 13),
  '<custom:Link xmi:id="13" sofa="1" begin="11" end="13" Governor="11" Dependent="12" note="sure"><kind>met</kind><kind>knows</kind></custom:Link>',
  casElement('custom:Event', 14, 7, 10, 'args="15 16"'),
  '<custom:EventArgsLink xmi:id="15" role="agent" target="11"/>',
  '<custom:EventArgsLink xmi:id="16" role="theme" target="12"/>',
  '<custom:About xmi:id="17" sofa="1" genre="letter"/>',
)

export const richBioc = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE collection SYSTEM "BioC.dtd">
<collection><source>PubMed</source><date/><key/>
<document><id>7</id><infon key="journal">Tea &amp; Health</infon>
<passage><infon key="type">title</infon><infon key="year">1999</infon><offset>0</offset>
<text>Tea and renal or hepatic failure</text>
<annotation id="0"><infon key="type">Chemical</infon><infon key="MESH">D1</infon><location offset="0" length="3"/><text>Tea</text></annotation>
<annotation id="1"><infon key="type">Disease</infon><infon key="MESH">D2|D3</infon><infon key="CompositeRole">CompositeMention</infon><location offset="8" length="24"/><text>renal or hepatic failure</text></annotation>
<annotation id="2"><infon key="type">Disease</infon><infon key="MESH">D2</infon><infon key="CompositeRole">IndividualMention</infon><location offset="8" length="5"/><location offset="25" length="7"/><text>renal failure</text></annotation>
<annotation id="3"><infon key="type">Indexing</infon><location offset="0" length="0"/><text/></annotation>
</passage>
<passage><infon key="type">abstract</infon><offset>33</offset>
<text>It harms the left and right ear.</text>
<annotation id="4"><infon key="type">Organ</infon><location offset="46" length="4"/><location offset="61" length="3"/><text>left ear</text></annotation>
<relation id="R0"><infon key="type">harms</infon><node refid="4" role="Arg2"/><node refid="0" role="Arg1"/></relation>
</passage>
<relation id="R1"><infon key="entity1">D1</infon><infon key="entity2">D2</infon><infon key="type">Association</infon><infon key="novel">No</infon></relation>
</document>
</collection>
`

export const richDdi = `<?xml version="1.0" encoding="UTF-8"?>
<document id="d1" origId="Zorex">
<sentence id="s0" text="No drug here.&#xd;&#xa;"/>
<sentence id="s1" text="Loop and thiazide diuretics weaken Zorex.">
<entity id="e0" charOffset="0-3;18-26" type="group" text="Loop diuretics"/>
<entity id="e1" charOffset="9-26" type="group" text="thiazide diuretics"/>
<entity id="e2" charOffset="35-39" type="brand" text="Zorex"/>
<pair id="p0" e1="e0" e2="e1" ddi="false"/>
<pair id="p1" e1="e0" e2="e2" ddi="true" type="effect"/>
<pair id="p2" e1="e1" e2="e2" ddi="true"/>
</sentence>
</document>
`

export const chemprotTables = {
  'b.tsv': '11\tT1\tCHEMICAL\t0\t5\tZorex\n11\tT2\tGENE-Y\t16\t20\tBEL2\n11\tT3\tGENE-N\t34\t38\tKIT1\n',
  'a.tsv': '11\tZorex blocks α- BEL2.\tIt spares a KIT1 in most cells.\n',
  'c.tsv': '11\tCPR:4\tY \tINHIBITOR\tArg1:T1\tArg2:T2\n',
}

export const taskFiles = {
  'a.a2': [
    'T5\tBinding 12 17\tbinds',
    'E1\tBinding:T5 Theme:T2 Theme2:T4',
    'E2\tLives_In Bacteria:T4 Location:T6',
    'T6\tHabitat 26 30\tsoil',
    'M1\tNegation E1',
    '*\tEquiv T2 T3',
    'N1\tNCBI_Taxonomy Annotation:T4 Referent:562',
  ].join('\n'),
  'a.a1':
    'T1\tTitle 0 31\tZorin (ZOR) binds BEL2 in soil.\nT2\tProtein 0 5\tZorin\nT3\tProtein 7 10\tZOR\nT4\tProtein 18 22\tBEL2\n',
  'a.txt': 'Zorin (ZOR) binds BEL2 in soil.',
}

export const inlineXmlFiles = {
  'a.xml':
    '<doc>\n<text id="X1">\n<title><entity id="X1.1">Kites</entity></title>\n<abstract>\nWe use <entity id="X1.2">rods</entity> &amp; <entity id="X1.3">silk</entity>.\n</abstract>\n</text>\n</doc>\n',
  'a.txt': 'PART_WHOLE(X1.1,X1.2,REVERSE)\n',
}
