# The systems of Veloso and Amorim, and one with definitions in its input, on eLife and at a CPU's size.
# docs/knowledge.md shows how to add the UMLS system, and how to work without internet.
datasets:
  elife:
    source: BioLaySumm/BioLaySumm2025-eLife

knowledge:
  dbpedia:
    dumps: {}

systems:
  BART:
    architecture: bart
  BART+YAKE:
    architecture: bart
    knowledge: {keywords: true}
  definitions:
    knowledge: {definitions: dbpedia}
  graph:
    knowledge: {graph: dbpedia}

submissions:
  BART: {systems: [BART], select: beam}
  BART+YAKE: {systems: [BART+YAKE], select: beam}
  definitions: {systems: [definitions], select: beam}
  graph: {systems: [graph], select: beam}
