"""What a line means, given the lines before it: answers, guesses, questions and bare dice."""
