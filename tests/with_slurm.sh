#!/usr/bin/env bash
# Runs a command beside a one-node Slurm: with_slurm.sh COMMAND...
# Needs root and Debian's slurmctld, slurmd, slurm-client and iproute2. Everything happens in
# private namespaces, so a real Slurm on this machine is neither reached nor disturbed.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin

if [[ $$ != 1 || ${1-} != --inside ]]; then
    exec unshare --mount --net --pid --ipc --uts --fork --kill-child --mount-proc \
        bash "$0" --inside "$@"
fi
shift

unset "${!SLURM_@}" "${!SBATCH_@}" "${!SRUN_@}" "${!SQUEUE_@}"
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # the resolver wants an address besides 127.0.0.1
mount -t tmpfs tmpfs /run
# The executor plugin drops SLURM_CONF, so the config must be at the usual path.
mount -t tmpfs tmpfs /etc/slurm
mkdir /run/{state,spool}

# No authentication, which is safe only because nothing else is on this network.
cat > /etc/slurm/slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/pgid
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
StateSaveLocation=/run/state
SlurmdSpoolDir=/run/spool
SlurmctldPidFile=/run/slurmctld.pid
SlurmdPidFile=/run/slurmd.pid
NodeName=localhost NodeAddr=127.0.0.1 CPUs=8 RealMemory=32000
PartitionName=main Nodes=localhost Default=YES
CONF

slurmctld -D &> /run/slurmctld.log &
controller=$!
slurmd -D &> /run/slurmd.log &
node=$!
trap 'kill $node $controller; wait' EXIT

until [[ $(sinfo --noheader --format %T 2> /dev/null) == idle ]]; do
    if ((SECONDS > 60)); then
        echo "Slurm did not start." >&2
        tail /run/slurm{ctld,d}.log >&2
        exit 1
    fi
    sleep 0.5
done
"$@"
