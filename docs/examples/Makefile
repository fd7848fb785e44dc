CFLAGS = -O2 -Wall

program: main.o matmul.o
	$(CC) $(LDFLAGS) $^ -o $@
