prompt: 'A spreadsheet to decide whether to buy or lease a delivery van: price £32,000, resale 40% after five years, or
  lease at £489 a month with £2,900 down; maintenance £900 a year if bought, rising 10% a year; discount rate 6%. I want
  to change the inputs and see which is cheaper.'
