genre: workbook
title: Mortgage repayment schedule
sections:
  - {content_type: heading, generation_hint: Summary, level: 1}
  - id: kf
    content_type: key_figures
    text: |
      [](#results!B2) | Monthly payment |
      [](#results!B3) | Total interest |
      [](#results!B6) | Last payment |
  - id: c1
    content_type: chart
    text: |
      # Balance at the end of each year
      bar | years!A2:A32
      Balance | years!D2:D32
  - id: results
    content_type: table
    text: |
      # Results
      1: | Result | Value
      2: | Monthly payment | =ROUND(-PMT(inputs!B3/12,inputs!B4*12,inputs!B2),2) {EUR 2}
      3: | Total interest | =schedule!E362 {EUR 2}
      4: | Total paid | =inputs!B2+B3 {EUR 2}
      5: | Number of payments | =COUNTIF(schedule!C2:C361,">0")
      6: | Last payment | =EDATE(inputs!B5,B5-1) {date}
  - {content_type: heading, generation_hint: Inputs, level: 1}
  - id: inputs
    content_type: table
    text: |
      1: | Input | Value | Note
      2: | Loan | 320000 {EUR 0} |
      3: | Annual interest rate | 3.85% | Assumed fixed
      4: | Term in years | 30 | At most 30
      5: | First payment | 2027-03-01 {date} |
      6: | Extra payment per month | 0 {EUR 2} | Try an amount here
  - {content_type: heading, generation_hint: Schedule, level: 1}
  - id: schedule
    content_type: table
    text: |
      1: | No. | Date {date} | Opening balance {EUR 2} | Payment {EUR 2} | Interest {EUR 2} | Principal {EUR 2} | Extra {EUR 2} | Closing balance {EUR 2}
      2: | 1 | =inputs!B5 | =inputs!B2 | =MIN(results!B2,C2+E2) | =ROUND(C2*inputs!B3/12,2) | =D2-E2 | =MIN(inputs!B6,C2-F2) | =ROUND(C2-F2-G2,2)
      3-361: | =A2+1 | =EDATE(inputs!$B$5,A2) | =H2 | =IF(A3=inputs!$B$4*12,C3+E3,MIN(results!$B$2,C3+E3)) | =ROUND(C3*inputs!$B$3/12,2) | =D3-E3 | =MIN(inputs!$B$6,C3-F3) | =ROUND(C3-F3-G3,2)
      362: | **Total** | | | =SUM(D2:D361) | =SUM(E2:E361) | =SUM(F2:F361) | =SUM(G2:G361) |
  - {content_type: heading, generation_hint: By year, level: 1}
  - id: years
    content_type: table
    text: |
      # By year
      1: | Year | Interest {EUR 0} | Repaid {EUR 0} | Balance {EUR 0}
      2: | =YEAR(inputs!B5) | =SUMPRODUCT((YEAR(schedule!$B$2:$B$361)=A2)*schedule!$E$2:$E$361) | =SUMPRODUCT((YEAR(schedule!$B$2:$B$361)=A2)*(schedule!$F$2:$F$361+schedule!$G$2:$G$361)) | =inputs!B2-C2
      3-32: | =A2+1 | =SUMPRODUCT((YEAR(schedule!$B$2:$B$361)=A3)*schedule!$E$2:$E$361) | =SUMPRODUCT((YEAR(schedule!$B$2:$B$361)=A3)*(schedule!$F$2:$F$361+schedule!$G$2:$G$361)) | =D2-C3
