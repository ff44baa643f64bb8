prompt: A ten-slide readout of our customer research for the product team, ending with what we should build next.
sources:
- sources/survey.xlsx
- sources/interviews.md
