# Trains a summariser on your articles and their lay summaries. Start it with `laysumm run`.
# These are the settings that most people change; the config.yaml in laysumm's repository has all of them.

results: results # where the models, the summaries and report.html go

datasets:
  journal:
    source: CORPUS # a folder or a file: JATS, CSV, Excel, JSON Lines, DOCX, ...; try it with `laysumm read`
    shares: {validation: 0.1, test: 0.1} # kept out of training, to score the result on
  # new: # a large batch of papers to summarise with the journal's model
  #   source: new-papers
  #   trained_on: journal

# knowledge: # definitions for the glossary that `laysumm summarize` prints
#   terms: {glossary: glossary.csv} # your own, with the columns term and definition
#   dbpedia: {dumps: {}} # or DBpedia's, a download of about 1 GB

systems:
  writer:
    model: facebook/bart-base # a hub name or folder; the model of an earlier run is a good start for a small archive
    # facebook/bart-large-cnn, with `architecture: bart`, is somewhat truer, but needs 13 GB and 3 times the time
    input:
      sections: [title, abstract] # introduction and discussion take several times as long
    training:
      epochs: 3
      batch_size: 4 # lower it if memory runs out

candidates:
  samples:
    count: 10 # more gives the selection more to choose from

submissions:
  checked: # the best candidate, with every sentence checked against the article
    systems: [writer]
  plain: # the model's first answer, to compare with
    systems: [writer]
    select: beam
