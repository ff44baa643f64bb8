prompt: A note on the year's sales
title: Sales
search: draft
sources: [sales.csv]
outline:
  - heading: Summary
  - paragraph: The year in brief
  - heading: Regions
  - image: A red field
  - paragraph: Which region led
  - table:
      caption: Units by region
      query: {columns: [Units], group_by: [Region], total: true}
  - bullet_list: What comes next
