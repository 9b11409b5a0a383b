from remit.cli import main

main(prog_name="remit")
