package io.dataxosgi.store.ftp;

import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;

/** The open sockets and streams of one session, which another thread may close to free a blocked call. */
final class Sockets implements Closeable {
    private final List<Closeable> open = new ArrayList<>();
    private boolean closed;

    synchronized <T extends Closeable> T add(T resource) throws IOException {
        if (closed) {
            resource.close();
            throw new SocketException("the connection is closed");
        }
        open.removeIf(earlier -> earlier instanceof Socket socket && socket.isClosed());
        open.add(resource);
        return resource;
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        for (Closeable resource : open) {
            resource.close();
        }
    }
}
