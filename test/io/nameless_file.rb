p File.open("/dev/shm", File::RDWR | File::TMPFILE, &:path)
