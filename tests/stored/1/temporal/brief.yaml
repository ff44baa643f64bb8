language: en
outline:
- paragraph: Topic 0
- paragraph: Topic 1
- paragraph: Topic 2
- paragraph: Topic 3
- paragraph: Topic 4
- heading: Summary
- paragraph: In brief
title: In flight
