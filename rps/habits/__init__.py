"""The habits that a rival could use, from the moves of some matches alone. Every function here is pure."""

from rps.habits.account import Habit as Habit
from rps.habits.account import habits_of as habits_of
from rps.habits.account import next_step as next_step
from rps.habits.account import two_lines as two_lines
