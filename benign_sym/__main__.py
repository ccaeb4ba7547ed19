from benign_sym.cli import main

if __name__ == "__main__":
    main()
