# The company and its figures are made up.
prompt: The annual review of Alder Cycles for its board, on sales, operations and the year ahead
title: Alder Cycles in 2026
subtitle: Annual review for the board
author: Alder Cycles Ltd
date: December 2026
audience: the board of directors
theme: report
sources: [report/sales.xlsx, report/operations.pdf, report/strategy.docx]
outline:
  - heading: Summary
  - paragraph: The year in brief
  - image:
      hint: A worker with a blue bicycle and a red bicycle in front of a factory
      caption: The new assembly hall opened in March
  - heading: Sales
  - paragraph: How revenue grew, and which regions and products led
  - table: Revenue by region and year, with growth
    caption: Revenue by region, in euros
  - chart: Revenue by quarter and year
    caption: Revenue by quarter, in euros
  - chart: Share of revenue by product in 2026
  - heading: Operations
  - heading: {text: Assembly, level: 2}
  - paragraph: The new assembly hall and what it changed
  - heading: {text: Delivery and quality, level: 2}
  - paragraph: Delivery times and warranty claims
  - table: Units by product and year, with growth
    caption: Bicycles delivered
  - heading: The year ahead
  - paragraph: The plan for 2027
  - numbered_list: Priorities for 2027
  - quote: The managing director on the year ahead
  - heading: {text: Risks, level: 2}
  - bullet_list: The main risks
