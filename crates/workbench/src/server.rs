//! The socket, and the life of the server.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use landgrab_api::Limits;

use crate::given::Given;
use crate::guard::Guard;
use crate::routes::router;
use crate::slots::Slots;
use crate::state::State;
use crate::store::Store;

/// A browser keeps unsaved edits for one port, so each run tries the same one.
const USUAL_PORT: u16 = 8737;
/// How often the stop flag is looked at.
const PERIOD: Duration = Duration::from_millis(50);

/// How to serve.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// With 0, any free one. The default is 8737, or any free one if that is taken.
    pub port: Option<u16>,
    /// The time is for each request, and the memory for all searches together. `stop` ends [`Workbench::run`].
    pub limits: Limits,
    /// The scenario that the page opens with.
    pub given: Option<Given>,
}

/// A server that is listening, on the loopback address alone.
pub struct Workbench {
    listener: TcpListener,
    guard: Arc<Guard>,
    state: Arc<State>,
}

impl Workbench {
    /// Starts to listen. The user's work is kept in `folder`, which is made if need be.
    pub fn bind(folder: impl AsRef<Path>, Options { port, limits, given }: Options) -> io::Result<Workbench> {
        let listen = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match listen(port.unwrap_or(USUAL_PORT)) {
            Err(error) if port.is_none() && error.kind() == ErrorKind::AddrInUse => listen(0),
            listener => listener,
        };
        let place = format!("cannot listen on port {}", port.unwrap_or(USUAL_PORT));
        let listener = listener.map_err(|error| io::Error::new(error.kind(), format!("{place}: {error}")))?;
        listener.set_nonblocking(true)?;
        let guard = Guard::new(listener.local_addr()?.port())?;
        let state = State { store: Store::open(folder.as_ref())?, slots: Slots::new(limits), given };
        Ok(Workbench { listener, guard: guard.into(), state: state.into() })
    }

    /// The page's address. It holds a secret, which is new on each run.
    pub fn url(&self) -> String {
        self.guard.url()
    }

    /// An address that leads to the page once only. Give a browser this one, since other users can see a command's arguments.
    pub fn launch_url(&self) -> String {
        self.guard.launch_url()
    }

    /// Serves until the limits' `stop` is set.
    pub fn run(self) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let stop = self.state.slots.limits().stop.clone();
        let stopped = async {
            while !stop.load(Relaxed) {
                tokio::time::sleep(PERIOD).await;
            }
        };
        let served = runtime.block_on(async {
            let serving =
                axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router(self.guard, self.state));
            tokio::select! { served = serving => served, () = stopped => Ok(()) }
        });
        // Dropping the connections stops their searches. A file that is being written gets time to finish.
        runtime.shutdown_timeout(Duration::from_secs(2));
        served
    }
}
