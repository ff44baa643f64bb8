genre: workbook
title: Bakery budget 2027
sections:
  - {content_type: heading, generation_hint: Summary, level: 1}
  - id: kf
    content_type: key_figures
    text: |
      [](#profit!B14) | Sales |
      [](#profit!I14) | Operating profit |
      [](#cash!E13) | Cash at year end |
      [](#year!B8) | Lowest month-end cash |
  - id: c1
    content_type: chart
    text: |
      # Sales and operating profit by month
      bar | profit!A2:A13
      Sales | profit!B2:B13
      Operating profit | profit!I2:I13
  - id: year
    content_type: table
    text: |
      # The year in brief
      1: | Item | 2027 {GBP 0} | Share of sales {percent 1}
      2: | Sales | =profit!B14 | =B2/$B$2
      3: | Ingredients | =profit!C14 | =B3/$B$2
      4: | Wages | =profit!D14 | =B4/$B$2
      5: | Rent, energy and other | =SUM(profit!E14:G14) | =B5/$B$2
      6: | **Operating profit** | =B2-SUM(B3:B5) | =B6/$B$2
      7: | Oven | =-cash!D14 | =B7/$B$2
      8: | Lowest month-end cash | =MIN(cash!E2:E13) |
  - {content_type: heading, generation_hint: Inputs, level: 1}
  - id: inputs
    content_type: table
    text: |
      1: | Input | Value | Note
      2: | First month | 2027-01-01 {date compact} |
      3: | Monthly sales before season | 38000 {GBP 0} | Assumed to be January's level
      4: | Growth per month | 1.5% |
      5: | January adjustment | -15% |
      6: | December adjustment | 30% |
      7: | Ingredients, share of sales | 31% |
      8: | Wages per month | 13500 {GBP 0} |
      9: | Rent per month | 2900 {GBP 0} |
      10: | Energy per month | 1750 {GBP 0} |
      11: | Other costs per month | 1200 {GBP 0} |
      12: | Oven | 18000 {GBP 0} |
      13: | Month of purchase | 4 | 1 to 12
      14: | Opening bank balance | 12000 {GBP 0} |
  - id: note
    content_type: paragraph
    text: |
      Sales and costs are assumed to be paid in their month. Tax, VAT and depreciation are left out.
  - {content_type: heading, generation_hint: Profit, level: 1}
  - id: profit
    content_type: table
    text: |
      1: | Month {date compact} | Sales {GBP 0} | Ingredients {GBP 0} | Wages {GBP 0} | Rent {GBP 0} | Energy {GBP 0} | Other {GBP 0} | Total costs {GBP 0} | Operating profit {GBP 0} | Margin {percent 1}
      2: | =inputs!B2 | =inputs!B3*(1+IF(MONTH(A2)=1,inputs!B5,IF(MONTH(A2)=12,inputs!B6,0))) | =B2*inputs!B7 | =inputs!B8 | =inputs!B9 | =inputs!B10 | =inputs!B11 | =SUM(C2:G2) | =B2-H2 | =I2/B2
      3-13: | =EDATE(A2,1) | =inputs!$B$3*(1+inputs!$B$4)^ROWS(A$2:A2)*(1+IF(MONTH(A3)=1,inputs!$B$5,IF(MONTH(A3)=12,inputs!$B$6,0))) | =B3*inputs!$B$7 | =inputs!$B$8 | =inputs!$B$9 | =inputs!$B$10 | =inputs!$B$11 | =SUM(C3:G3) | =B3-H3 | =I3/B3
      14: | **Total** | =SUM(B2:B13) | =SUM(C2:C13) | =SUM(D2:D13) | =SUM(E2:E13) | =SUM(F2:F13) | =SUM(G2:G13) | =SUM(H2:H13) | =SUM(I2:I13) | =I14/B14
  - {content_type: heading, generation_hint: Cash, level: 1}
  - id: cash
    content_type: table
    text: |
      1: | Month {date compact} | Opening {GBP 0} | Operating profit {GBP 0} | Oven {GBP 0} | Closing {GBP 0}
      2: | =profit!A2 | =inputs!B14 | =profit!I2 | =-IF(MONTH(A2)=inputs!B13,inputs!B12,0) | =SUM(B2:D2)
      3-13: | =profit!A3 | =E2 | =profit!I3 | =-IF(MONTH(A3)=inputs!$B$13,inputs!$B$12,0) | =SUM(B3:D3)
      14: | **Total** | | =SUM(C2:C13) | =SUM(D2:D13) |
  - id: c2
    content_type: chart
    text: |
      # Bank balance at month end
      line | cash!A2:A13
      Closing balance | cash!E2:E13
