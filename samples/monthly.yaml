# The company and its figures are made up.
prompt: A two-page review for the partners, with revenue by month, revenue by channel, and the risks
title: Kestrel Coffee, the year so far
sources: [monthly/march]
