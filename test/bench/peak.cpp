// Runs a command, then prints its peak resident memory in bytes to standard error.
#include <cstdio>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int, char** arguments) {
  pid_t child = fork();
  if (child == 0) execvp(arguments[1], arguments + 1), _exit(127);
  int status;
  rusage usage;
  wait4(child, &status, 0, &usage);
#ifdef __APPLE__
  const long unit = 1;
#else
  const long unit = 1024;
#endif
  fprintf(stderr, "peak %ld\n", usage.ru_maxrss * unit);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128;
}
