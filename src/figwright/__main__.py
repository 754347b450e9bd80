from figwright.cli import main

main(prog_name="figwright")
