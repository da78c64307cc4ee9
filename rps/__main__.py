from rps.cli import main

main(prog_name="rps")
