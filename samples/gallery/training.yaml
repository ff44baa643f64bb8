prompt: Nine slides for a 20-minute staff training on spotting phishing e-mails, with one illustration, a worked example
  and a short quiz.
