"""The coin game of Max Candocia's Keras demo: its rules, its exact solution, a simulator and two learners."""
